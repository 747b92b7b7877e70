"""The measurements of `evoarcade bench`. Their seeds were not used for tuning."""
