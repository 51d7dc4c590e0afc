"""What each message looks like: values in, a `Message` out."""
