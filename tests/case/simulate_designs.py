"""Writes the case `designs`: six donors of two genotypes, each under three treatments."""

from pathlib import Path

import numpy as np
import pandas as pd

rng, folder = np.random.default_rng(17), Path(__file__).with_name("designs")
sheet = pd.DataFrame(
    {
        "sample": [f"s{i:02}" for i in range(18)],
        "donor": np.repeat(list("ABCDEF"), 3),
        "genotype": np.repeat(["wt", "ko"], 9),
        "treatment": ["control", "low", "high"] * 6,
        "batch": rng.permutation(list("xy") * 9),
        "age": rng.integers(20, 70, 18),
    }
)
sheet["group"] = sheet["genotype"] + "." + sheet["treatment"]
levels = rng.normal(6, 2, (300, 1)) + rng.normal(0, 1, (300, 18)) * rng.uniform(0.1, 0.6, (300, 1))
levels[:20] += 1.5 * (sheet["treatment"] == "high").to_numpy()
genes = pd.Index([f"g{i:03}" for i in range(300)], name="gene")
counts = pd.DataFrame(rng.poisson(2**levels * rng.uniform(0.6, 1.5, 18)), genes, sheet["sample"])
logs = pd.DataFrame(levels, genes, sheet["sample"]).round(3).mask(rng.random((300, 18)) < 0.1)
sheet["hours"] = np.repeat([0, 6, 24] * 2, 3)
sheet["prep"] = rng.permutation([1, 2, 3] * 6)
folder.mkdir(exist_ok=True)
sheet.to_csv(folder / "samples.tsv", sep="\t", index=False)
counts.to_csv(folder / "counts.tsv", sep="\t")
logs.to_csv(folder / "logs.tsv", sep="\t", na_rep="NA")
