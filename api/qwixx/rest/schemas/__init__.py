"""The marshmallow schemas and fields that every subject's schemas build on."""
