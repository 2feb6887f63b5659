"""What a report points out, each with orders that are ready to send."""
