"""What every request passes through: guards, rate limits, and the form of responses and errors."""
