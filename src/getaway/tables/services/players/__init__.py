"""What is done with a whole player: pairing, removing a device, deleting, and the download."""
