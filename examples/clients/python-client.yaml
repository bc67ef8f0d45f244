# For openapi-python-client, which would otherwise leave the .xlsx downloads without an answer.
content_type_overrides:
  application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: application/octet-stream
