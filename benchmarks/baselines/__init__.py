"""What the service is compared with. tests/benchmarks checks that each does the same work."""
