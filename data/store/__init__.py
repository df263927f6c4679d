"""The campaign file: its layout, its checks, and keeping it safe."""
