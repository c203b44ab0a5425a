"""One module of wordings for each game, and the habits that they share."""
