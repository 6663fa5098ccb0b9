"""The steps of Barnes-Hut t-SNE."""
