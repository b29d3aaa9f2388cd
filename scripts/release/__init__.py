"""The release gate behind `make verify`: steps lists the checks, and runner runs commands."""
