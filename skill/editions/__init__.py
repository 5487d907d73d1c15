"""Boards, decks, tokens and rule options as data."""
