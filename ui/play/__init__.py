"""The Play tab: play a stage, race the champion, and edit stages."""
