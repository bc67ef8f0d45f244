"""Safe retries: a request repeated with its Idempotency-Key gets the first answer."""
