"""A3 and A4: the secret ledger, and the favour of the gods."""
