fn deal(source, target, amount, physical) {
    if physical && target.armoured { amount *= 100.0 / (target.armor + 100.0); }
    if target.vulnerable { amount *= 1.5; }
    if target.shielded {
        let absorbed = min(amount, target.shield);
        target.shield -= absorbed;
        amount -= absorbed;
    }
    let landed = min(amount, target.health);
    target.health -= landed;
    if source.lifesteal { source.health = min(source.health + landed * 0.1, source.max_health); }
}
