from qwixx import bundled
from qwixx.web import openapi

bundled.path("openapi.yaml").write_text(openapi.text(), encoding="utf-8", newline="\n")
