"""What each release promised and stored, as scripts/record-release wrote it down."""

from pathlib import Path

RECORDS = Path(__file__).resolve().parents[2] / "data" / "releases"
RELEASES = sorted(RECORDS.glob("*.*"))
