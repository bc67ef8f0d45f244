"""Bounds on everything that a caller controls. docs/limits.md lists them for users."""

BODY_BYTES = 256 * 1024
NESTING = 254  # orjson writes nothing deeper, which is how jsontext checks the depth
TURNS = 500
OPENING_ROLLS = 200
ROWS = 16  # in one map or list of rows
NUMBERS_IN_ROW = 50
NUMBER = 100_000  # either way from zero, for a die, a cross, a count or penalties
NAME_LENGTH = 100
REASON_LENGTH = 1000
IDEMPOTENCY_KEY_LENGTH = 255
CLIENT_ID_LENGTH = 64
PAGE_SIZE = 200
SCOREKEEPER_KEY_DAYS = 366

ENTRANTS = 5000
ENTRANT_NUMBER = 99_999
KEEP_APART_PAIRS = 2000
POINTS = 10_000  # either way from zero, for a place or an adjustment
ROUNDS = 1000
LADDER_GAMES = 75_000
TABLES = 2500
VERSIONS = 1000  # of one result
DISPUTES = 100  # from one key, of one version
ADJUSTMENTS = 10_000
ROLL_OFFS = 2500
SERIES_RANKS = 500  # that earn points
SERIES_TOURNAMENTS = 400
MINIMUM_GAMES = 1_000_000  # that a leaderboard can be asked to require
SCOPE_PLAYER_DAYS = 100_000  # rows of `day_totals` that one narrowed leaderboard adds up
SCORE = 100_000  # either way from zero, for a total on a layout that is not modelled

IMPORT_BYTES = 10 * 1024 * 1024
IMPORT_UNPACKED_BYTES = 50 * 1024 * 1024
IMPORT_ROWS = 20_000
IMPORT_COLUMNS = 100
IMPORT_ROW_LENGTH = 100_000  # characters in one row of CSV
IMPORT_WORKBOOK_PARTS = 1000
IMPORT_WORKBOOK_ELEMENTS = 2_000_000
IMPORT_JSON_CONTAINERS = 400_000  # objects and lists
IMPORT_PROBLEMS = 200  # listed in one refusal
IMPORT_SUGGESTIONS = 10  # unknown names in one file for which the nearest entrants are named
IMPORT_QUESTIONS = 100  # about the namesakes in one file, as the answers must fit in a URL
DOWNLOAD_ROWS = 20_000
DOWNLOAD_NARROWED_ROWS = 1000  # of a leaderboard that has a scope or a minimum of games
DOWNLOAD_SCORE_COLUMNS = 50  # standings with more rounds or tournaments give only the sums
ARCHIVE_BYTES = 25 * 1024 * 1024
ARCHIVE_RECORDS = 100_000  # in any one list of an archive
ARCHIVE_AUTHORS = 1000
ARCHIVE_FORMER_NAMES = 250_000  # of all its players together

COSTLY_REQUESTS_PER_MINUTE = 1200
FAILED_SIGN_INS_PER_MINUTE = 60

# At once, in each worker.
LONG_SEARCHES_WITHOUT_KEY = 8
LONG_SEARCHES_WITH_KEY = 16
AWAITED_BODIES = 512
AWAITED_BODIES_PER_ADDRESS = 128
WAITING_WITHOUT_KEY = 1000
WAITING_WITH_KEY = 400
WAITING_LENGTHY_REQUESTS = 64  # one account's uploads, or its seatings
