//! What each key does.

use std::collections::VecDeque;

use ledger_runtime::{AbilityId, Order};
use ratatui::crossterm::event::KeyCode;

use crate::foe;
use crate::game::{Game, Outcome, Rules, Still};
use crate::map::{Square, square};
use crate::rules::Ability;

pub struct App<C: Rules> {
    pub game: Game<C>,
    pub cursor: Square,
    /// A place in `abilities`.
    pub picked: usize,
    /// What is still to be shown of a replay.
    pub stills: VecDeque<Still<C>>,
    /// The active soldier's, kept between keys.
    pub legal: Vec<Order>,
}

impl<C: Rules> App<C> {
    pub fn new(game: Game<C>) -> Self {
        let mut app = Self { game, cursor: (0, 0), picked: 0, stills: VecDeque::new(), legal: Vec::new() };
        app.look_again();
        app
    }

    pub fn awaits_key(&self) -> bool {
        self.stills.is_empty() && (self.game.is_players_turn() || self.game.active().is_none())
    }

    /// Shows the next moment of a replay, or gives the computer's next order.
    pub fn go_on(&mut self) -> Outcome {
        match (self.stills.pop_front(), self.game.active()) {
            (None, Some(actor)) => self.give(&foe::best_order(&self.game, actor)),
            _ => Ok(()),
        }
    }

    pub fn abilities(&self) -> Vec<AbilityId> {
        let world = self.game.shown();
        let grants =
            self.game.active().and_then(|actor| world.view(actor)).into_iter().flat_map(|actor| actor.abilities());
        grants.map(|grant| grant.ability()).filter(|&ability| ability != Ability::EndTurn).collect()
    }

    /// The picked ability's legal orders, each with the square that it is aimed at.
    pub fn aims(&self) -> Vec<(Square, &Order)> {
        let (world, picked) = (self.game.shown(), self.abilities().get(self.picked).copied());
        let aim = |order| match order {
            &Order::Act { who, ability, at, .. } if Some(ability) == picked => {
                Some((square(at.point().or_else(|| world.view(at.actor().unwrap_or(who))?.place())?), order))
            }
            _ => None,
        };
        self.legal.iter().filter_map(aim).collect()
    }

    /// The order that Enter would give.
    pub fn aimed_order(&self) -> Option<&Order> {
        self.aims().into_iter().find(|&(at, _)| at == self.cursor).map(|(_, order)| order)
    }

    pub fn press(&mut self, key: KeyCode) -> Outcome {
        let ((x, y), (width, height)) = (self.cursor, self.game.map.size());
        let is_choosing = matches!(self.legal.first(), Some(Order::Answer { .. }));
        match key {
            _ if !self.stills.is_empty() => self.stills.clear(),
            KeyCode::Char('r') => self.stills = self.game.replay()?.into(),
            KeyCode::Char('u') => {
                self.game.undo();
                self.look_again();
            }
            KeyCode::Char(digit @ '1'..='9') => {
                let place = digit as usize - '1' as usize;
                if let Some(answer) = self.legal.get(place).filter(|_| is_choosing) {
                    return self.give(&answer.clone());
                }
                self.picked = if place < self.abilities().len() { place } else { self.picked };
                self.cursor =
                    self.aims().first().filter(|_| self.aimed_order().is_none()).map_or(self.cursor, |it| it.0);
            }
            KeyCode::Tab => {
                let aims = self.aims();
                let next =
                    aims.iter().position(|&(at, _)| at == self.cursor).map_or(0, |place| (place + 1) % aims.len());
                self.cursor = aims.get(next).map_or(self.cursor, |&(at, _)| at);
            }
            KeyCode::Left => self.cursor.0 = (x - 1).max(0),
            KeyCode::Right => self.cursor.0 = (x + 1).min(width - 1),
            KeyCode::Up => self.cursor.1 = (y - 1).max(0),
            KeyCode::Down => self.cursor.1 = (y + 1).min(height - 1),
            KeyCode::Enter => return self.aimed_order().cloned().map_or(Ok(()), |order| self.give(&order)),
            KeyCode::Char('e') => {
                let ends_turn =
                    |order: &&Order| matches!(order, Order::Act { ability, .. } if *ability == Ability::EndTurn);
                return self.legal.iter().find(ends_turn).cloned().map_or(Ok(()), |order| self.give(&order));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn give(&mut self, order: &Order) -> Outcome {
        let was = (self.game.floor, self.game.active(), self.picked, self.cursor);
        self.game.give(order)?;
        self.game.answer_requests()?;
        self.look_again();
        if (was.0, was.1) == (self.game.floor, self.game.active()) {
            (self.picked, self.cursor) = (was.2, was.3);
        }
        Ok(())
    }

    fn look_again(&mut self) {
        self.legal = if self.game.is_players_turn() { self.game.legal_orders() } else { Vec::new() };
        let place = self.game.active().and_then(|actor| self.game.shown().view(actor)?.place());
        (self.picked, self.cursor) = (0, place.map_or(self.cursor, square));
    }
}
