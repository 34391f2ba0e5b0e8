"""What serving tournaments needs besides their routes: tie-breaks, erasure and retention."""
