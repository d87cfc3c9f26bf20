//! Othello in a window. You are Black. The frames go on while the bot thinks, and the keys 1 to 6 set its level.

#[path = "../../othello/src/othello.rs"]
mod othello;

use std::time::Duration;

use macroquad::prelude::*;
use othello::{Othello, PASS};
use plywise::eval::Zero;
use plywise::game::legal_moves;
use plywise::{Bot, Game, Turn};

const CELL: f32 = 68.0;

#[macroquad::main("Othello")]
async fn main() -> Result<(), plywise::Error> {
    let (mut game, mut bot, mut thought) = (Othello::new(), Bot::new(Zero).level(3), None);
    loop {
        if let Some(level @ 1..=6) = get_char_pressed().and_then(|it| it.to_digit(10)) {
            bot.set_level(level as u8);
        }
        let mv = match game.turn() {
            Turn::Player(0) => {
                legal_moves(&game).into_iter().find(|&it| it == PASS || is_clicked(it))
            }
            Turn::Player(_) => {
                let think = || bot.think(&game, Duration::from_millis(700));
                thought.get_or_insert_with(think).poll().transpose()?
            }
            _ => None,
        };
        if let Some(mv) = mv {
            game.play(&mv);
            thought = None;
        }
        draw(&game, thought.is_some());
        next_frame().await;
    }
}

fn cell(square: u8) -> Rect {
    Rect::new(CELL * f32::from(square % 8), CELL * f32::from(square / 8), CELL - 2.0, CELL - 2.0)
}

fn is_clicked(square: u8) -> bool {
    is_mouse_button_pressed(MouseButton::Left) && cell(square).contains(mouse_position().into())
}

fn draw(game: &Othello, is_thinking: bool) {
    clear_background(BLACK);
    for square in 0..64 {
        let (Rect { x, y, w, h }, centre) = (cell(square), cell(square).center());
        draw_rectangle(x, y, w, h, DARKGREEN);
        if let Some(owner) = game.discs.iter().position(|discs| discs >> square & 1 == 1) {
            draw_circle(centre.x, centre.y, 0.4 * CELL, [BLACK, WHITE][owner]);
        }
    }
    let [black, white] = game.discs.map(u64::count_ones);
    let dots = ".".repeat(if is_thinking { 1 + (10.0 * get_time()) as usize % 5 } else { 0 });
    draw_text(format!("Black {black}, White {white} {dots}"), 8.0, 8.5 * CELL, 32.0, WHITE);
}
