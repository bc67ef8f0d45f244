"""A whole tournament as one document, to keep or to move to another instance."""

from qwixx.services.archives.packing import pack
from qwixx.services.archives.restoring import ArchiveConflict, Restoration, restore

__all__ = ["ArchiveConflict", "Restoration", "pack", "restore"]
