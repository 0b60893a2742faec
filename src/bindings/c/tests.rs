//! What no input can cause. `tests/c/` has the rest.

use std::env;
use std::process::Command;

use super::*;

#[test]
fn a_panic_is_an_error_line_and_prints_nothing() {
    let helper = ["c::tests::crash", "--exact", "--ignored", "--nocapture"];
    let output = Command::new(env::current_exe().unwrap()).args(helper).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}

#[test]
#[ignore = "it would silence the other tests' panics, so the test above gives it a process"]
fn crash() {
    // SAFETY: each engine is used until it is freed, and each line until the next read.
    unsafe {
        let sound = yote_engine_new();
        let broken = Box::into_raw(YoteEngine::start(|_, line| panic!("at\n{line}")).unwrap());
        assert_eq!(yote_engine_send(broken, c"query turn".as_ptr()), YOTE_ENGINE_OK);
        let line = CStr::from_ptr(yote_engine_read(broken, -1));
        assert_eq!(line, c"info string error: the engine has crashed: at response p1");
        assert!(yote_engine_read(broken, -1).is_null());
        assert_eq!(yote_engine_send(broken, c"isready".as_ptr()), YOTE_ENGINE_ENDED);
        yote_engine_free(broken);

        assert_eq!(yote_engine_send(sound, c"query turn".as_ptr()), YOTE_ENGINE_OK);
        assert_eq!(CStr::from_ptr(yote_engine_read(sound, -1)), c"response p1");
        yote_engine_free(sound);
    }
}
