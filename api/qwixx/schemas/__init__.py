"""The wire format: marshmallow schemas to and from typed values. Nothing here knows Flask."""
