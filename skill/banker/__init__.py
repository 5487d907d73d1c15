"""The conversation: who is speaking, what the banker has asked, deadlines, undo and repeat."""
