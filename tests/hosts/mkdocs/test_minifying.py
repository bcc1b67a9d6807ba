import subprocess

from sites import ROOT, Site


def normalised(folder, names, out):
    """What esbuild, which does parse them, makes of these files."""
    command = [ROOT / "node_modules/.bin/esbuild", *names, "--minify-whitespace", "--outbase=.", f"--outdir={out}"]
    subprocess.run([*command, "--log-level=error", "--tsconfig-raw={}"], cwd=folder, check=True)
    return Site(out).files()


def test_our_scripts_are_smaller_and_mean_the_same_and_a_sites_own_are_untouched(tmp_path):
    site, ours, own = Site.course(tmp_path / "course"), ROOT / "overrides/assets", "// Mine.\nexport {};\n"
    site.write("overrides/assets/place.js", own)
    site.build()
    names = [file.relative_to(ours) for file in ours.rglob("*.js") if file.name != "place.js"]
    built = site.root / "site/assets"
    assert normalised(built, names, tmp_path / "built") == normalised(ours, names, tmp_path / "ours")
    assert all((built / name).stat().st_size < (ours / name).stat().st_size for name in names)
    assert site.read("site/assets/place.js") == own
