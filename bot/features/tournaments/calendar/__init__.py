"""Tournaments by the calendar: reading a typed time, starting unattended, and repeating each week."""
