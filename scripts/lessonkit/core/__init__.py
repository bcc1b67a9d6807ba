"""What every part uses: problems, files, languages and the course itself."""
