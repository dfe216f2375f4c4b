macro_rules! tune {
    ($name:literal, $default:expr) => {{
        static V: std::sync::OnceLock<f64> = std::sync::OnceLock::new();
        *V.get_or_init(|| std::env::var($name).ok().and_then(|v| v.parse().ok()).unwrap_or($default as f64))
    }};
}
#[allow(unused_macros)]
macro_rules! w {
    ($name:literal, $default:expr) => {{
        static V: std::sync::OnceLock<i32> = std::sync::OnceLock::new();
        *V.get_or_init(|| std::env::var($name).ok().and_then(|v| v.parse().ok()).unwrap_or($default))
    }};
}
