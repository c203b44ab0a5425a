//! Clicks under X11. minifb tells only whether a button is down at each frame, which misses a tap
//! on a touchpad, so an invisible window over it takes the presses instead.

use std::error::Error;

use x11rb::connection::Connection;
use x11rb::protocol::Event::ButtonPress;
use x11rb::protocol::xproto::{CreateWindowAux, EventMask, WindowClass, WindowWrapper, map_window};

use super::event::Event;

const LEFT_BUTTON: u8 = 1;

pub(super) fn report_clicks(window: &minifb::Window) -> Result<(), Box<dyn Error>> {
    let (display, _) = x11rb::connect(None)?;
    let (width, height) = window.get_size();
    let pane = WindowWrapper::create_window(
        &display,
        x11rb::COPY_DEPTH_FROM_PARENT,
        window.get_window_handle().addr().try_into()?,
        0,
        0,
        width.try_into()?,
        height.try_into()?,
        0,
        WindowClass::INPUT_ONLY,
        x11rb::COPY_FROM_PARENT,
        &CreateWindowAux::new().event_mask(EventMask::BUTTON_PRESS),
    )?;
    map_window(&display, pane.into_window())?.check()?;
    std::thread::spawn(move || {
        while let Ok(event) = display.wait_for_event() {
            if let ButtonPress(press) = event
                && press.detail == LEFT_BUTTON
            {
                Event::Click([press.event_x, press.event_y].map(f32::from)).report();
            }
        }
    });
    Ok(())
}
