"""Lets Jinja's templates translate, with `_()`, its relatives and `{% trans %}`."""

from typing import Any

from jinja2 import Environment

from qwixx.languages import current


def add_translation(environment: Environment) -> None:
    """A message may hold HTML. The values of its placeholders are escaped, as anywhere else."""
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    extended: Any = environment
    extended.install_gettext_callables(
        gettext=lambda *message: current().translations.gettext(*message),
        ngettext=lambda *message: current().translations.ngettext(*message),
        pgettext=lambda *message: current().translations.pgettext(*message),
        npgettext=lambda *message: current().translations.npgettext(*message),
        newstyle=True,
    )
