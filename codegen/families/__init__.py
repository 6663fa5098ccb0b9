"""Loop families with templates of their own."""
