"""What serving tournaments needs besides their routes: standings, pairing, archiving and deletion."""
