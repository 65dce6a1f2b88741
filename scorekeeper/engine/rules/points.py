"""The values that no setting changes."""

POINTS_A_TRICK = 10
POINTS_A_BLIND_TRICK = 20
BIG_BID = 10
