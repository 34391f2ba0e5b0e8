"""What is kept for fair play: conduct, screenings and cases."""
