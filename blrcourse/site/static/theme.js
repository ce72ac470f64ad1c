// Runs before the page is drawn, so that a dark page never flashes white.

function storedTheme(choice) {
  try {
    if (choice) localStorage.setItem("blr-theme", choice);
    return localStorage.getItem("blr-theme");
  } catch {
    return null; // The browser allows no storage, so a choice lasts for this page.
  }
}

document.documentElement.dataset.theme =
  storedTheme() ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
