"""`scripts/update-catalogs`: updates every catalog, and begins one for each code that is given."""

import sys

from qwixx.languages import catalogs, extraction, updating

if unknown := [code for code in sys.argv[1:] if not catalogs.is_code(code)]:
    sys.exit(f"{unknown[0]} is not the code of a language to translate into, such as de.")
template, left_to_do = extraction.extract()
begun = (catalogs.BUNDLED / f"{code}.po" for code in sys.argv[1:])
for path in sorted({*catalogs.find(catalogs.BUNDLED), *begun}):
    updating.update(path, template)
    left_to_do += updating.shortcomings(path, template)
print(*left_to_do, f"{len(template)} messages, and {len(left_to_do)} things to mend.", sep="\n")
sys.exit(bool(left_to_do))
