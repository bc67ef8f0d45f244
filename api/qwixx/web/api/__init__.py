"""The JSON API. Each module here declares the `routes` of one resource."""

import importlib
import pkgutil

from qwixx.web.routing import Routes


def resources() -> list[Routes]:
    modules = [f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__)]
    found: list[Routes] = [importlib.import_module(module).routes for module in modules]
    return sorted(found, key=lambda routes: routes.position)
