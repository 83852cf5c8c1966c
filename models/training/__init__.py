"""Training and export of the models in public/models."""
