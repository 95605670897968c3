ability-Jab-text = Alle { $Rest } Sekunden { $Power ->
    [one] ein Schadenspunkt
   *[other] { $Power } Schadenspunkte
}.
