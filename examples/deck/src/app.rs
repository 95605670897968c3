//! What each key does.

use ledger_runtime::Actor;
use ratatui::crossterm::event::KeyCode;
use ratatui::text::Line;

use crate::log;
use crate::run::{Order, Run, Stage};

pub struct App {
    pub run: Run,
    pub log: Vec<Line<'static>>,
    /// Which of the run's picks it is on.
    pub cursor: usize,
    pub shows_deck: bool,
    /// Which of the run's targets is aimed at.
    aim: usize,
    seed: u64,
}

impl App {
    pub fn new(mut run: Run, seed: u64) -> Self {
        run.world.clear_journal();
        Self { run, log: Vec::new(), cursor: 0, shows_deck: false, aim: 0, seed }
    }

    pub fn target(&self) -> Option<Actor> {
        let targets = self.run.targets();
        targets.get(self.aim).or(targets.first()).copied()
    }

    /// The order that Enter would give, or why there is none.
    pub fn picked_order(&self) -> Result<Order, String> {
        self.run.order(*self.run.picks().get(self.cursor).ok_or("your hand is empty")?, self.target())
    }

    pub fn press(&mut self, key: KeyCode) {
        let picks = self.run.picks().len().max(1);
        let is_over = matches!(self.run.stage(), Stage::Won | Stage::Lost);
        match key {
            _ if self.shows_deck => self.shows_deck = false,
            KeyCode::Char('d') => self.shows_deck = true,
            KeyCode::Char('n') if is_over => {
                let seed = self.seed.wrapping_add(1);
                *self = Self::new(Run::new(seed), seed);
            }
            KeyCode::Left | KeyCode::Char('h') => self.cursor = (self.cursor + picks - 1) % picks,
            KeyCode::Right | KeyCode::Char('l') => self.cursor = (self.cursor + 1) % picks,
            KeyCode::Tab => self.aim = (self.aim + 1) % self.run.targets().len().max(1),
            KeyCode::Char('e') => self.give(Order::end_turn()),
            KeyCode::Enter | KeyCode::Char(' ') => {
                if let Ok(order) = self.picked_order() {
                    self.give(order);
                }
            }
            _ => {}
        }
    }

    fn give(&mut self, order: Order) {
        let (stage, standing) = (self.run.stage(), self.run.targets().len());
        // A refused order changes nothing, so a key pressed at the wrong time needs no guard.
        let Ok(entries) = self.run.give(order) else { return };
        self.log.extend(entries.iter().filter_map(|entry| log::line(&self.run, entry)));
        let last = if self.run.stage() == stage { self.run.picks().len().saturating_sub(1) } else { 0 };
        self.cursor = self.cursor.min(last);
        if self.run.targets().len() != standing {
            self.aim = 0;
        }
    }
}
