"""The campaign over its years: its dates, its sessions, and what is told of them."""
