"""What the trials of Binder, a hub and the installation share."""
