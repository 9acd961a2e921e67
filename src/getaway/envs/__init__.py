"""The games behind PettingZoo's and OpenSpiel's interfaces. Each needs its extra."""
