"""The option --encoding, for the commands that read a text file."""

import click

from qwixx import decoding


def _standard_name(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> str | None:
    try:
        return None if name is None else decoding.encoding_named(name)
    except decoding.EncodingError as error:
        raise click.BadParameter(str(error)) from None


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_standard_name,
    help="The file's encoding, such as mac-roman. UTF-8, UTF-16 and Windows-1252 are detected.",
)
