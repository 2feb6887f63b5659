"""What every layer may use: errors, text, dice and translation."""
