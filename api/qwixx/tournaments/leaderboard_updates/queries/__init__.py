"""Writing totals, ratings and the histograms that ranks are read from."""
