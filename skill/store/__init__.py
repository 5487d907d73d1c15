"""Databases for the ledger. Each passes the same contract test."""
