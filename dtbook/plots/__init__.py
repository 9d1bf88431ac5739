"""The book's pictures, in matplotlib alone. Each function takes `ax` and returns the Axes."""
