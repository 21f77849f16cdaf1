//! The open window, with what presents to it and what carries its events to egui.

use std::sync::Arc;

use glam::UVec2;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::failure::without_panic;
use super::presenter::Presenter;
use crate::scene::View;

pub(super) struct Surface {
    pub presenter: Presenter,
    pub gui: egui_winit::State,
    pub window: Arc<Window>,
}

impl Surface {
    /// Also returns what to tell the user, if presenting had to fall back.
    pub fn open(
        event_loop: &ActiveEventLoop,
        size: Option<UVec2>,
        context: &egui::Context,
    ) -> Result<(Self, Option<String>), String> {
        let size: Size = match size {
            Some(size) => PhysicalSize::new(size.x, size.y).into(),
            None => LogicalSize::new(View::DEFAULT_SIZE.x, View::DEFAULT_SIZE.y).into(),
        };
        let attributes = Window::default_attributes().with_title("hopstep").with_inner_size(size);
        let window = Arc::new(without_panic(|| event_loop.create_window(attributes))?);
        let (presenter, note) = Presenter::new(&window)?;
        let gui = egui_winit::State::new(
            context.clone(),
            egui::ViewportId::ROOT,
            &window,
            None,
            None,
            None,
        );
        Ok((Self { presenter, gui, window }, note))
    }

    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        UVec2::new(size.width, size.height)
    }

    /// What the monitor claims, which may be rounded, wrong or nothing.
    pub fn reported_hz(&self) -> Option<f64> {
        let millihertz = self.window.current_monitor()?.refresh_rate_millihertz()?;
        Some(f64::from(millihertz) / 1000.0).filter(|&hz| hz >= 1.0)
    }

    pub fn toggle_fullscreen(&self) {
        self.window.set_fullscreen(
            self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
        );
    }

    /// Presses Enter in the field that is being typed in.
    pub fn finish_typing(&mut self) {
        let (key, modifiers) = (egui::Key::Enter, egui::Modifiers::NONE);
        let enter = |pressed| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        };
        self.gui.egui_input_mut().events.extend([true, false].map(enter));
    }

    /// egui's input for a framebuffer `divisor` times smaller than the window.
    pub fn gui_input(&mut self, divisor: u32) -> egui::RawInput {
        // Text is never drawn with less than a pixel to a point; it grows instead.
        let native = self.window.scale_factor() as f32 / divisor as f32;
        let zoom = if divisor > 1 { (1.0 / native).max(1.0) } else { 1.0 };
        self.gui.egui_ctx().options_mut(|options| options.zoom_factor = zoom);
        let mut input = self.gui.take_egui_input(&self.window);
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(native);

        // A slider misses a click that begins and ends within one frame, so the end waits.
        let is_press =
            |event: &egui::Event| matches!(event, egui::Event::PointerButton { pressed: true, .. });
        if let Some(press) = input.events.iter().position(is_press) {
            self.gui.egui_input_mut().events = input.events.split_off(press + 1);
        }
        input
    }
}
