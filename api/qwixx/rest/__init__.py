"""What every route of the API shares: its declaration, the endpoint that runs it, base schemas."""
