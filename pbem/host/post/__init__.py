"""All correspondence: mail taken in and answered, and the outbox."""
