"""Reaching other computers from a school network: proxies, certificates and downloads."""
