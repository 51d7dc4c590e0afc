"""What each message looks like, and the images in it."""
