mod dialects;
mod real_files;
mod scripts;
mod support;
