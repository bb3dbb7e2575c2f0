"""`./dev test` runs a quick sample of these tests, and `./dev faults` all of them, from a seed that it prints."""

import os
import random

SEED = os.environ.get("SKEP_FAULTS_SEED")
IS_FULL = SEED is not None


def scale(quick, full):
    return full if IS_FULL else quick


def chance_for(name):
    return random.Random(f"{SEED} {name}")
