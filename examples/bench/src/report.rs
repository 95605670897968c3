//! A run's figures, as a table or as JSON.

use serde_json::{Map, Value, json};

use crate::measure::{Figure, Workload, median};
use crate::mechanisms::battle;
use crate::table::{duration, figure, table};

pub struct Results<'a> {
    /// Each with a figure for each of its sides.
    workloads: Vec<(&'a Workload, Vec<Figure>)>,
    /// The median and the worst tick of the large battle.
    battle_ticks: Option<[f64; 2]>,
}

impl<'a> Results<'a> {
    pub fn measure(workloads: &'a [Workload], rounds: usize) -> Result<Self, String> {
        let mut results = Self { workloads: Vec::new(), battle_ticks: None };
        for workload in workloads {
            let is_battle = workload.name == "battle";
            results.workloads.push((workload, workload.measure(if is_battle { rounds.div_ceil(3) } else { rounds })?));
            if const { crate::is_built("battle") } && is_battle {
                let ticks = battle::each_tick();
                results.battle_ticks = Some([median(ticks.iter().copied()), ticks.into_iter().fold(0.0, f64::max)]);
            }
        }
        Ok(results)
    }

    pub fn text(&self) -> String {
        let (mut rows, mut peers) = (Vec::new(), Vec::new());
        for (workload, figures) in &self.workloads {
            let (name, baseline, compiled) = (workload.name, &figures[0], &figures[1]);
            let loaded = figures[2..].iter().find(|figure| figure.side == "loaded");
            rows.push(vec![
                name.to_owned(),
                format!("{} ({})", duration(baseline.nanoseconds), baseline.side),
                duration(compiled.nanoseconds),
                figure(compiled.ratio),
                workload.goal.to_string(),
                loaded.map_or_else(String::new, |loaded| figure(loaded.ratio / compiled.ratio)),
            ]);
            peers.extend(figures[2..].iter().filter(|peer| peer.side != "loaded").map(|peer| {
                let against = [peer.ratio, peer.ratio / compiled.ratio].map(figure);
                [format!("{name}: {}", peer.side), duration(peer.nanoseconds)].into_iter().chain(against).collect()
            }));
        }
        let mut text = table(&["Workload", "Baseline", "Ledger", "Ratio", "Goal", "Loaded ÷ compiled"], &rows);
        if let Some([median, worst]) = self.battle_ticks.map(|ticks| ticks.map(duration)) {
            text += &format!("\nIn the battle of 10,000, the median tick takes {median} and the worst {worst}.\n");
        }
        if !peers.is_empty() {
            text += &format!("\n{}", table(&["Peer", "Time", "÷ plain Rust", "÷ Ledger"], &peers));
        }
        text
    }

    pub fn json(&self) -> String {
        let object = |figure: &Figure| json!({ "ratio": figure.ratio, "ns": figure.nanoseconds });
        let mut all = Map::new();
        for (workload, figures) in &self.workloads {
            let mut entry = object(&figures[1]);
            entry["goal"] = workload.goal.into();
            entry["baseline_ns"] = figures[0].nanoseconds.into();
            figures[2..].iter().for_each(|other| entry[other.side] = object(other));
            if let Some([median, worst]) = self.battle_ticks.filter(|_| workload.name == "battle") {
                entry["median_tick_ns"] = median.into();
                entry["worst_tick_ns"] = worst.into();
            }
            all.insert(workload.name.to_owned(), entry);
        }
        format!("{:#}\n", Value::Object(all))
    }
}
